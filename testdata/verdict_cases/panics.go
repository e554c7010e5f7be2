// RTE: index out of range
package main

func main() {
	var empty []int
	println(empty[3])
}
