package program

import (
	"cmp"
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/forbid"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// findInPython has the toolchain's Python check the files that the program imports.
func (c forbidCheck) findInPython(ctx context.Context) ([]forbid.Use, error) {
	request := c.newRequest("imported")
	request.Names = forbid.PythonNames(c.names)
	request.Entry = path.Clean(cmp.Or(strings.Join(c.values["main"], ""), strings.Join(c.values["makefile"], "")))
	return c.ask(ctx, request, c.toolchain.Path, "-I", "-S", "-B", "-W", "ignore", "-c", forbid.PythonCheck)
}

// findInJava has the toolchain's javac resolve the names in the sources once more.
func (c forbidCheck) findInJava(ctx context.Context) ([]forbid.Use, error) {
	request := c.newRequest("sources")
	inUse := lists.Filter(c.bundle.Files, func(f File) bool { return slices.Contains(request.InUse, f.Name) })
	request.Names = forbid.JavaNames(c.names, lists.Map(inUse, func(f File) []byte { return f.Data }))
	if len(request.Names) == 0 {
		return nil, nil
	}
	if c.bundle.Rules.Make == nil {
		request.Entry = strings.Join(c.values["entry"], "")
		request.JavacOptions = slices.Concat(c.bundle.Language.build...).expand(c.values)
	}
	classes, err := c.buildJavaCheck(ctx)
	if err != nil {
		return nil, err
	}
	c.show = append(slices.Clip(c.show), classes)
	bin := c.toolchain.bins[0]
	classPath := classes + ":" + filepath.Join(bin, "../lib/tools.jar") // Java 8 keeps javac in that file.
	command := slices.Concat([]string{filepath.Join(bin, "java")}, briefJVMOptions(c.dir), []string{"-cp", classPath, "Check"})
	return c.ask(ctx, request, command...)
}

// briefJVMOptions suit a JVM that runs for a second, in a folder of the sandbox.
func briefJVMOptions(dir string) []string {
	return []string{"-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xmx1g", "-Xss64m", "-Djava.io.tmpdir=" + dir}
}

// javaCheckWork describes the build of the class that checks Java.
type javaCheckWork struct {
	toolchain *Toolchain
	source    string
}

// buildJavaCheck returns a folder with that class, which the cache keeps for all builds.
func (c forbidCheck) buildJavaCheck(ctx context.Context) (string, error) {
	work := javaCheckWork{toolchain: c.toolchain, source: forbid.JavaCheck}
	return c.builder.cache.Folder(ctx, keyOf(work), func(dir string) error {
		if err := store.Bytes([]byte(work.source)).Save(filepath.Join(dir, "Check.java")); err != nil {
			return err
		}
		options := lists.Map(briefJVMOptions(dir), func(option string) string { return "-J" + option })
		command := slices.Concat([]string{work.toolchain.Path}, options, []string{"-proc:none", "-cp", ".", "Check.java"})
		if _, err := c.builder.newJob(c.buildWork, dir, c.hide).run(ctx, command); err != nil {
			return err
		}
		return normalizeFolder(dir)
	})
}

// newRequest sorts the bundle's sources. Those that are part of the program are the ones in a placeholder of the build.
func (c forbidCheck) newRequest(placeholder string) forbid.Request {
	parts := lists.Map(c.values[placeholder], path.Clean)
	if c.bundle.Rules.Make != nil || len(parts) == 0 {
		parts = c.bundle.likelyParts()
	}
	var request forbid.Request
	for _, file := range lists.Filter(c.bundle.Files, c.bundle.IsSource) {
		switch {
		case file.Included:
			request.Exempt = append(request.Exempt, file.Name)
		case slices.Contains(parts, file.Name):
			request.InUse = append(request.InUse, file.Name)
		default:
			request.Spare = append(request.Spare, file.Name)
		}
	}
	if len(request.InUse) == 0 {
		// A driver starts the student's code in some way that its imports do not show.
		request.InUse, request.Spare = request.Spare, nil
	}
	return request
}

// likelyParts names the sources other than the tests and old copies that none of them needs.
func (b *Bundle) likelyParts() []string {
	sources := Languages{b.Language}.sourceFiles(lists.Filter(b.Files, b.IsSource))
	inUse := lists.Filter(sources, func(s *SourceFile) bool { return !isSpareName(s.Name) })
	return lists.Map(withNeeded(inUse, sources), func(s *SourceFile) string { return s.Name })
}

// ask runs the command of a check on a request.
func (c forbidCheck) ask(ctx context.Context, request forbid.Request, command ...string) ([]forbid.Use, error) {
	if len(request.Names) == 0 {
		return nil, nil
	}
	file, err := c.save("request", request.Encode())
	if err != nil {
		return nil, err
	}
	output, err := c.run(ctx, append(command, c.nameOf(file)))
	if err != nil {
		return nil, err
	}
	return request.ReadUses(string(output))
}
