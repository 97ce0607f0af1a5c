package format

import "github.com/gavel-judge/gavel/judge/internal/format/bigint"

// StartList empties the list of a variable's values.
func (env *Env) StartList(v *Var) { env.SetList(v, env.Lists[v.Slot][:0]) }

// AppendToList adds a value to the list of a variable's values.
func (env *Env) AppendToList(v *Var, x bigint.Int) { env.SetList(v, append(env.Lists[v.Slot], x)) }

// SetList replaces the list of a variable's values.
func (env *Env) SetList(v *Var, values []bigint.Int) { env.Lists[v.Slot] = values }
