package shrink

func (s *shrinker) simplifyGraphs() {}
