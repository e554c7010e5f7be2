// AC
package homework.week1

fun dive(depth: Int): Int = if (depth == 0) 0 else dive(depth - 1) + 1

fun main() {
    val table = ByteArray(56 shl 20)
    println(readLine()!!.split(" ").map { it.toLong() }.sum() + table[7] + dive(200_000) - 200_000)
}
