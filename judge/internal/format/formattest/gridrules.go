package formattest

func gridRules() []Rule { return nil }
