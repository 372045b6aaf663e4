# shellcheck shell=bash

# Compiles the tests, and runs the main class $1 among them with the other arguments. Call it from the checkout's root.
test_main() {
  local target=exporter/target
  mvn -B -q -pl exporter -Dquick test-compile dependency:build-classpath -Dmdep.outputFile=target/test.classpath </dev/null >&2
  "${JAVA_HOME:+$JAVA_HOME/bin/}java" -cp "$target/test-classes:$target/classes:$(<"$target/test.classpath")" "$@"
}
