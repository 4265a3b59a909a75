package io.github.odpshadoop.cli.statement;

import io.github.odpshadoop.cli.script.Cursor;
import io.github.odpshadoop.cli.script.SyntaxError;
import io.github.odpshadoop.cli.session.Session;
import io.github.odpshadoop.cli.session.Statement;
import io.github.odpshadoop.hadoop.env.Environment;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code use}, {@code set}, {@code alias} and their kin. */
final class Settings {
  private static final Pattern NAME = Pattern.compile("([^\\s=]+)");
  private static final Pattern NEXT_STATEMENT =
      Pattern.compile(
          "(?i)\n\\s*(set|alias|jar|add|tunnel|create|drop|alter|insert|select|use|truncate)\\s");

  private Settings() {}

  static @Nullable Statement parse(Cursor in) throws SyntaxError {
    if (in.accept("use")) {
      return use(in.projectName(), in.accept("with-settings"));
    } else if (in.accept("show flags")) {
      return Settings::show;
    } else if (in.accept("set")) {
      return in.atEnd() ? Settings::show : assign(in, Session::settings);
    } else if (in.accept("alias")) {
      return assign(in, Session::aliases);
    } else if (in.accept("unset")) {
      return remove(in.word("a setting's name"), Session::settings);
    } else if (in.accept("unalias")) {
      return remove(in.word("an alias"), Session::aliases);
    }
    return null;
  }

  private static Statement use(String project, boolean withSettings) {
    return session -> {
      if (!withSettings && !Boolean.parseBoolean(session.config(Session.KEEPS_SETTINGS))) {
        session.resetSettings();
      }
      session.useProject(project);
    };
  }

  private static Statement assign(Cursor in, Function<Session, Map<String, String>> target)
      throws SyntaxError {
    int start = in.position();
    String name = in.accept(NAME);
    if (name == null) {
      throw in.expected("name=value");
    }
    in.expect("=");
    String value = in.rest();
    if (NEXT_STATEMENT.matcher(in.text()).find() && !value.matches("(?s)['\"].*['\"]")) {
      throw in.errorAt(
          start, "the value of " + name + " runs into the next statement; is a ';' missing?");
    } else if (name.equals(Session.TIME_ZONE)) {
      in.check(start, () -> Session.zone(value));
    } else if (name.equals(Environment.PROJECT)) {
      throw in.errorAt(start, "choose the project with: use " + value);
    }
    return session -> {
      target.apply(session).put(name, value);
      session.ok();
    };
  }

  private static Statement remove(String name, Function<Session, Map<String, String>> target) {
    return session ->
        session.say(target.apply(session).remove(name) == null ? name + " not found." : "OK");
  }

  private static void show(Session session) {
    session.say("Set config:");
    session.settings().forEach((name, value) -> session.say(name + "=" + value));
    session.say("Alias config:");
    session.aliases().forEach((name, value) -> session.say(name + "=" + value));
  }
}
