package formattest

func stateRules() []Rule { return nil }
