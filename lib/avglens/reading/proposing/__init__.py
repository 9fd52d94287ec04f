"""Facts about whole columns -> the readings that fit them. Each function returns the plan with more settled."""
