<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.odpshadoop</groupId>
    <artifactId>odps-hadoop</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>it</artifactId>
  <description>Tests of the whole product</description>

  <properties>
    <it.excludedGroups>long</it.excludedGroups>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.odpshadoop</groupId>
      <artifactId>adapter-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.odpshadoop</groupId>
      <artifactId>examples</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- Built first, but run as a process: its shaded Hadoop would clash with the MiniCluster's. -->
    <dependency>
      <groupId>io.github.odpshadoop</groupId>
      <artifactId>adapter-cli</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.github.odpshadoop</groupId>
      <artifactId>dist</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <!-- Most of the work is starting short jobs, so the optimising compiler never pays. -->
          <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx2g</argLine>
          <classesDirectory>${project.build.outputDirectory}</classesDirectory>
          <excludedGroups>${it.excludedGroups}</excludedGroups>
          <systemPropertyVariables>
            <checkout>${project.basedir}/..</checkout>
            <project.version>${project.version}</project.version>
            <maven.home>${maven.home}</maven.home>
            <maven.repository>${settings.localRepository}</maven.repository>
            <junit.jupiter.execution.timeout.default>5m</junit.jupiter.execution.timeout.default>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Adds the tests tagged "long". -->
    <profile>
      <id>long</id>
      <properties>
        <it.excludedGroups/>
      </properties>
    </profile>
  </profiles>
</project>
