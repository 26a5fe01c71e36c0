"""Find shorter wordings: propose edits, solve under budgets, judge the result."""
