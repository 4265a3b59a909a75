<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.odpshadoop</groupId>
    <artifactId>odps-hadoop</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>bench</artifactId>
  <description>Times our jobs beside hand-written Hadoop jobs and Alibaba's local runner</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
  </properties>

  <!-- Hadoop comes as the shaded client, which the console uses too. -->
  <dependencies>
    <dependency>
      <groupId>io.github.odpshadoop</groupId>
      <artifactId>adapter-hadoop</artifactId>
      <exclusions>
        <exclusion>
          <groupId>org.apache.hadoop</groupId>
          <artifactId>hadoop-client</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>bench</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>jobs</id>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <classifier>jobs</classifier>
              <includes>
                <include>**/jobs/*</include>
                <include>**/warm/*</include>
              </includes>
            </configuration>
          </execution>
          <execution>
            <id>hand</id>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <classifier>hand</classifier>
              <includes>
                <include>**/hand/*</include>
                <include>**/warm/*</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath.txt</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
