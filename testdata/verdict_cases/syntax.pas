// CE: syntax.pas(3,11) Error: Identifier not found
begin
  writeln(total);
end.
