// RTE: uncaught java.lang.NumberFormatException: For input string: "20 22" (line 3)
fun main() {
    println(readLine()!!.toInt())
}
