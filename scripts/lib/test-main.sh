# shellcheck shell=bash

# Compiles the tools and the tests, and runs java on them with these arguments. Call it from the checkout's root.
test_main() {
  mvn -B -q -Dquick test-compile dependency:build-classpath -Dmdep.outputFile=target/test.classpath </dev/null >&2
  "${JAVA_HOME:+$JAVA_HOME/bin/}java" -cp "tools/target/classes:$(<tools/target/test.classpath)" "$@"
}
