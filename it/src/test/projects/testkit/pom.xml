<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>shop</groupId>
  <artifactId>revenue</artifactId>
  <version>1</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>8</maven.compiler.release>
    <odps.version>0.52.2-public</odps.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.aliyun.odps</groupId>
      <artifactId>odps-sdk-mapred</artifactId>
      <version>${odps.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.github.odpshadoop</groupId>
      <artifactId>adapter-testkit</artifactId>
      <version>${odps-hadoop.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <!-- Versions only: those of Maven 3.8 predate JUnit Jupiter. -->
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
      </plugin>
    </plugins>
  </build>
</project>
