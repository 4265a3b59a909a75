package io.github.odpshadoop.it.console;

import static io.github.odpshadoop.it.behaviour.script.ScriptedJob.job;
import static io.github.odpshadoop.it.behaviour.script.Tasks.sleep;
import static io.github.odpshadoop.it.behaviour.script.Tasks.write;
import static io.github.odpshadoop.testkit.TestWarehouse.row;

import com.aliyun.odps.OdpsException;
import io.github.odpshadoop.it.support.Console;
import io.github.odpshadoop.it.support.Jars;
import io.github.odpshadoop.testkit.OdpsTest;
import io.github.odpshadoop.testkit.TestWarehouse;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On MaxCompute a job runs to its end, whatever becomes of the driver that submitted it. */
@OdpsTest
class UnawaitedJobIT {
  @ParameterizedTest
  @ValueSource(strings = {"return", "exit"})
  void outlivesItsDriversMain(String ending, TestWarehouse warehouse, @TempDir Path directory)
      throws Exception {
    warehouse.createTable("out", "text:string");

    Console.execute(
            warehouse,
            directory,
            "jar -classpath %s %s %s;"
                .formatted(Jars.locationOf(Hasty.class), Hasty.class.getName(), ending))
        .succeeded();

    warehouse.assertRows("out", row("late"));
  }

  public static final class Hasty {
    private Hasty() {}

    public static void main(String[] args) throws OdpsException {
      job()
          .to("out")
          .mapSetup(context -> sleep(500))
          .mapCleanup(context -> write(context, "late"))
          .submit();
      if (args[0].equals("exit")) {
        System.exit(0);
      }
    }
  }
}
