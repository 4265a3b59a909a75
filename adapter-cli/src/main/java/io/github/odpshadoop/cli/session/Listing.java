package io.github.odpshadoop.cli.session;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import org.apache.commons.lang3.StringUtils;

/** The layout that odpscmd's lists and descriptions share. */
public final class Listing {
  private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss");

  private Listing() {}

  /** A warehouse records no owners, so everything is shown as the current user's. */
  public static String owner() {
    return System.getProperty("user.name");
  }

  public static String time(Instant time, ZoneId zone) {
    return TIME.format(time.atZone(zone));
  }

  /** Pads each cell to its width. One that is too long is printed whole, with a space after it. */
  public static String row(int[] widths, Object... cells) {
    StringBuilder row = new StringBuilder();
    for (int i = 0; i < cells.length; i++) {
      row.append(StringUtils.rightPad(cells[i] + " ", widths[i]));
    }
    return row.toString();
  }
}
