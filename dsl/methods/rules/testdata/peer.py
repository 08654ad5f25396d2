"""Writes baskets into the folder given, and prints the itemsets and rules that mlxtend finds in them."""
import json
import sys

import numpy as np
import pandas as pd
from mlxtend.frequent_patterns import association_rules, fpgrowth

random = np.random.default_rng(5)
taste = random.random((3, 14)) ** 2
names = [f"item {letter}" for letter in "nmlkjihgfedcba"]
baskets = pd.DataFrame(random.random((500, 14)) < taste[random.integers(3, size=500)], columns=names)
baskets.astype(int).to_csv(f"{sys.argv[1]}/baskets.csv", index=False)


def named(items):
    return ", ".join(sorted(items))


sets = fpgrowth(baskets, min_support=0.06, use_colnames=True)
# mlxtend divides two supports, which can leave a confidence just under a minimum that it equals.
rules = association_rules(sets, len(baskets), min_threshold=0.6 - 1e-12)
found = {named(s.itemsets): [s.support] for s in sets.itertuples()}
found |= {f"{named(r.antecedents)} > {named(r.consequents)}": [r.support, r.confidence, r.lift] for r in rules.itertuples()}
print(json.dumps(found))
