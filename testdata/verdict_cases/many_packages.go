// AC
package main

import (
	"encoding/json"
	"fmt"
	"math/big"
	"regexp"
)

func main() {
	var a, b int64
	fmt.Scan(&a, &b)
	text, _ := json.Marshal(big.NewInt(a + b))
	fmt.Println(regexp.MustCompile(`\d+`).FindString(string(text)))
}
