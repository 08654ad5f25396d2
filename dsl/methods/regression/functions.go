// Package regression fits a linear regression, tests it and its assumptions, and works them out.
package regression

import "hitung/dsl/eval"

// Functions are this package's entries in the function table.
var Functions []*eval.Function
