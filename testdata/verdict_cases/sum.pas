// AC
program Homework;
uses SysUtils, Math;
var
  a, b: int64;
  table: array[1..40000000] of byte;

function dive(depth: longint): longint;
begin
  if depth = 0 then dive := 0 else dive := dive(depth - 1) + 1;
end;

begin
  fillchar(table, sizeof(table), 0); { most of the memory limit }
  readln(a, b);
  writeln(IntToStr(Max(a, b) + Min(a, b) + table[7] + dive(200000) - 200000));
end.
