package io.github.odpshadoop.cli.text;

import java.io.IOException;

/** A record of a delimited file is past the limit. */
public final class RecordTooLongException extends IOException {
  private static final long serialVersionUID = 1;

  RecordTooLongException(String message) {
    super(message);
  }
}
