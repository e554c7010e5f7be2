// MLE
class Program {
  static void Main() {
    var table = new long[50000000];
    for (int i = 0; i < table.Length; ++i) table[i] = i;
    System.Console.WriteLine(table[42]);
  }
}
