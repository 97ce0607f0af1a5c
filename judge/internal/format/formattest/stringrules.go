package formattest

func stringRules() []Rule { return nil }
