package formattest

func numberRules() []Rule { return nil }
