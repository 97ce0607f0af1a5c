package shrink

func (s *shrinker) simplifyGrids() {}
