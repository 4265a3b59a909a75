package io.github.odpshadoop.cli.studio;

import com.aliyun.odps.OdpsType;
import com.aliyun.odps.type.NestedTypeInfo;
import com.aliyun.odps.type.TypeInfo;
import io.github.odpshadoop.cli.text.Excerpt;
import io.github.odpshadoop.cli.text.TextFormat;
import io.github.odpshadoop.cli.text.TunnelOption;
import io.github.odpshadoop.cli.text.ValueText;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How Studio's data files spell values, where that differs from tunnel. For one thread. */
final class Dialect {
  private static final String NULL = "\\N";
  private static final Pattern SPACE_BEFORE_MILLIS = Pattern.compile("(?<=:\\d\\d) (?=\\d{3}$)");
  private static final String NESTED_TIME =
      "yyyy-MM-dd HH:mm:ss[ SSS][.SSSSSSSSS][.SSSSSSSS][.SSSSSSS][.SSSSSS][.SSSSS][.SSSS][.SSS][.SS][.S]";

  final char separator;
  final Charset charset;
  private final boolean usualTimes;
  private final ValueText scalars;
  private final ValueText collections;

  Dialect(Map<TunnelOption, String> options) {
    TextFormat format =
        new TextFormat(options)
            .with(TunnelOption.BINARY_FORMAT, "base64")
            .with(TunnelOption.NULL_INDICATOR, NULL);
    if (format.fieldDelimiter().length() != 1 || format.fieldDelimiter().equals("\"")) {
      throw new IllegalArgumentException(
          "-fd needs one character other than the quote, not "
              + Excerpt.of(format.fieldDelimiter()));
    }
    separator = format.fieldDelimiter().charAt(0);
    charset = format.charset();
    usualTimes = !options.containsKey(TunnelOption.DATE_FORMAT_PATTERN);
    scalars = new ValueText(format);
    collections =
        usualTimes
            ? new ValueText(format.with(TunnelOption.DATE_FORMAT_PATTERN, NESTED_TIME))
            : scalars;
  }

  /** Returns a field's plain value, or throws {@link IllegalArgumentException}. */
  @Nullable Object parse(TypeInfo type, String text) {
    OdpsType kind = type.getOdpsType();
    if (text.equals(NULL)) {
      return null;
    } else if (ValueText.isText(kind) || kind == OdpsType.BINARY) {
      return scalars.parse(type, text);
    } else if (text.isEmpty() || (text.equalsIgnoreCase("null") && kind != OdpsType.JSON)) {
      throw new IllegalArgumentException(
          Excerpt.of(text) + " is not a valid " + type.getTypeName() + "; NULL is written " + NULL);
    } else if (kind == OdpsType.BOOLEAN && text.equals("1")) {
      throw new IllegalArgumentException("Studio reads '1' as false; write true or false");
    } else if (type instanceof NestedTypeInfo) {
      return collections.parse(type, text);
    }
    return scalars.parse(
        type,
        kind == OdpsType.DATETIME && usualTimes
            ? SPACE_BEFORE_MILLIS.matcher(text).replaceFirst(".")
            : text);
  }
}
