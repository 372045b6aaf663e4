# From the repository's root: docker build -f exporter/Dockerfile -t kraftlet-exporter .

# The jar is the same on every architecture, so it is built on the builder's own.
FROM --platform=$BUILDPLATFORM maven:3.9-eclipse-temurin-17 AS jar
WORKDIR /src
COPY pom.xml ./
COPY exporter/pom.xml exporter/
COPY exporter/src/main exporter/src/main
RUN --mount=type=cache,target=/root/.m2 mvn -B -q -Dquick -Dmaven.test.skip package

FROM eclipse-temurin:17-jdk AS jre
ARG MODULES=java.base,java.logging,java.management,java.naming,java.net.http,java.sql,java.xml,jdk.crypto.ec,jdk.management,jdk.naming.dns,jdk.net,jdk.unsupported
RUN jlink --add-modules "$MODULES" --strip-java-debug-attributes --no-header-files --no-man-pages --output /opt/java

FROM debian:13-slim
ENV JAVA_HOME=/opt/java LANG=C.UTF-8 PATH=/opt/kraftlet-exporter:$PATH
COPY --from=jre /opt/java /opt/java
COPY --from=jar /src/exporter/target/kraftlet-exporter.jar /opt/kraftlet-exporter/target/
COPY exporter/kraftlet-exporter exporter/jvm.options /opt/kraftlet-exporter/
# The archive fits only the JVM and the jar that it was made with, so it is made here.
RUN --mount=source=exporter/archive-classes,target=/opt/kraftlet-exporter/archive-classes archive-classes

# By number, so that runAsNonRoot can check it. The exporter writes no file: the root may be read-only.
USER 65532:65532
EXPOSE 8080
ENTRYPOINT ["kraftlet-exporter"]
