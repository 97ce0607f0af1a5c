package shrink

func (s *shrinker) simplifyPoints() {}
