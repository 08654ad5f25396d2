// Package rules finds association rules, by Apriori and by FP-Growth, and works them out.
package rules

import "hitung/dsl/eval"

// Functions are this package's entries in the function table.
var Functions []*eval.Function
