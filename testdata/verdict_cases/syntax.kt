// CE: syntax.kt:3:13: error: unresolved reference
fun main() {
    println(total)
}
