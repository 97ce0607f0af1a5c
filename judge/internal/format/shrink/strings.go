package shrink

func (s *shrinker) simplifyStrings() {}
