// RTE: uncaught EConvertError
uses SysUtils;
begin
  writeln(StrToInt('many'));
end.
