package io.github.odpshadoop.hadoop.engine;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** Jars in the user's home on the cluster, named by checksum so that each is uploaded once. */
final class JarCache {
  private static final FsPermission PRIVATE = new FsPermission((short) 0700);

  private final FileSystem fileSystem;
  private final Path directory;

  JarCache(FileSystem fileSystem) throws IOException {
    this.fileSystem = fileSystem;
    directory = new Path(fileSystem.getHomeDirectory(), ".odps-hadoop/jars");
    fileSystem.mkdirs(directory, PRIVATE);
  }

  /** Uploads a jar or a class directory, unless it is there, and returns its path. */
  Path upload(java.nio.file.Path entry) throws IOException {
    byte[] jar = Files.isDirectory(entry) ? pack(entry) : Files.readAllBytes(entry);
    Path target = new Path(directory, DigestUtils.sha256Hex(jar));
    if (!fileSystem.exists(target)) {
      Path draft = new Path(directory, "_" + UUID.randomUUID());
      try (OutputStream out = fileSystem.create(draft)) {
        out.write(jar);
      }
      if (!fileSystem.rename(draft, target)) {
        fileSystem.delete(draft, false);
      }
    }
    return target;
  }

  /** Makes a jar that depends only on the names and contents of the files. */
  private static byte[] pack(java.nio.file.Path classes) throws IOException {
    ByteArrayOutputStream jar = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(jar);
        Stream<java.nio.file.Path> files = Files.walk(classes, FileVisitOption.FOLLOW_LINKS)) {
      for (java.nio.file.Path file :
          files.filter(Files::isRegularFile).sorted().collect(Collectors.toList())) {
        ZipEntry entry =
            new ZipEntry(classes.relativize(file).toString().replace(File.separatorChar, '/'));
        entry.setTime(0);
        out.putNextEntry(entry);
        Files.copy(file, out);
      }
    }
    return jar.toByteArray();
  }
}
