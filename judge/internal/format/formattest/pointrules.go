package formattest

func pointRules() []Rule { return nil }
