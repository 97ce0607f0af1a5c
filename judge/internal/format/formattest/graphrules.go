package formattest

func graphRules() []Rule { return nil }
