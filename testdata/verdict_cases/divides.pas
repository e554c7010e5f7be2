// RTE: runtime error 200: division by zero
var a, b: longint;
begin
  readln(a, b);
  writeln(a div (b - 22));
end.
