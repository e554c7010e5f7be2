// AC
using System;
using System.Linq;
using System.Numerics;

namespace Homework {
class Solution {
  static int Dive(int depth) => depth == 0 ? 0 : Dive(depth - 1) + 1;

  static void Main() {
    var table = Enumerable.Range(0, 48).Select(_ => new byte[1 << 20]).ToArray();
    foreach (var row in table) Array.Clear(row, 0, row.Length);
    var sum = Console.ReadLine().Split().Select(BigInteger.Parse).Aggregate(BigInteger.Add);
    Console.WriteLine($"{sum + table[7][7] + Dive(200000) - 200000}");
  }
}
}
