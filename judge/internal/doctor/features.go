package doctor

import (
	"context"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// testMake looks for the tool that "build.make" needs.
func testMake(ctx context.Context, prepared *engine.Prepared) Language {
	language := program.MakeLanguage()
	result := Language{ID: language.ID, Name: language.Name}
	toolchain, err := prepared.Engine.Programs.Toolchain(ctx, language)
	result.State, result.Note = stateAfter(err)
	if err == nil {
		result.Path, result.Version = toolchain.Path, toolchain.Version
	}
	return result
}

// testMemcheck judges the trivial program of C with the memory check.
func testMemcheck(ctx context.Context, prepared *engine.Prepared) Language {
	result := Language{ID: "memcheck", Name: "checking memory"}
	programs := prepared.Engine.Programs
	c, err := programs.Languages.Named("c")
	if err != nil {
		result.State, result.Note = Missing, err.Error()
		return result
	}
	toolchain, err := programs.Toolchain(ctx, c)
	if err == nil {
		result.Path, result.Version = toolchain.Path, toolchain.Version
		result.Log, err = judgeHello(ctx, prepared, c, toolchain.Path, problem.Settings{Memcheck: true})
	}
	result.State, result.Note = stateAfter(err)
	return result
}
