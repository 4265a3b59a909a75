package io.github.odpshadoop.cli.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What the console tells a driver through its standard input. Unlike a command line, that has no
 * limit, does not depend on the locale, and keeps secrets from other users of the machine.
 */
final class DriverSetup {
  final Map<String, String> properties = new LinkedHashMap<>();
  final Map<String, String> settings = new LinkedHashMap<>();
  final Map<String, String> aliases = new LinkedHashMap<>();
  final List<String> arguments = new ArrayList<>();

  void writeTo(OutputStream stream) throws IOException {
    DataOutputStream out = new DataOutputStream(stream);
    for (Map<String, String> map : Arrays.asList(properties, settings, aliases)) {
      write(map.keySet(), out);
      write(map.values(), out);
    }
    write(arguments, out);
    out.flush();
  }

  static DriverSetup readFrom(InputStream stream) throws IOException {
    DataInputStream in = new DataInputStream(stream);
    DriverSetup setup = new DriverSetup();
    for (Map<String, String> map : Arrays.asList(setup.properties, setup.settings, setup.aliases)) {
      List<String> names = read(in);
      Iterator<String> values = read(in).iterator();
      names.forEach(name -> map.put(name, values.next()));
    }
    setup.arguments.addAll(read(in));
    return setup;
  }

  private static void write(Collection<String> texts, DataOutput out) throws IOException {
    out.writeInt(texts.size());
    for (String text : texts) {
      byte[] bytes = text.getBytes(UTF_8);
      out.writeInt(bytes.length);
      out.write(bytes);
    }
  }

  private static List<String> read(DataInput in) throws IOException {
    List<String> texts = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      byte[] bytes = new byte[in.readInt()];
      in.readFully(bytes);
      texts.add(new String(bytes, UTF_8));
    }
    return texts;
  }
}
