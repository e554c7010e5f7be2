// MLE
var table: array of int64;
begin
  setlength(table, 50000000);
  writeln(table[7]);
end.
