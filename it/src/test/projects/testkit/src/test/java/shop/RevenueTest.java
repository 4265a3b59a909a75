package shop;

import static io.github.odpshadoop.testkit.Engine.YARN;
import static io.github.odpshadoop.testkit.TestWarehouse.row;

import io.github.odpshadoop.testkit.OdpsTest;
import io.github.odpshadoop.testkit.TestWarehouse;
import org.junit.jupiter.api.Test;

@OdpsTest
class RevenueTest {
  @Test
  void skipsOrdersWithoutAPrice(TestWarehouse warehouse) {
    warehouse.createTable("orders", "item:string,quantity:bigint,price:double", "ds:string");
    warehouse.createTable("revenue", "item:string,amount:double");
    warehouse.insert("orders/ds=1", row("tea", 3, 1.5), row("cup", 1, null));

    warehouse.run(Revenue.class, "ds=1").assertCounter(Revenue.Orders.UNPRICED, 1);

    warehouse.assertRows("revenue", row("tea", 4.5));
  }

  @Test
  @OdpsTest(value = YARN, allocationFile = "queues.xml")
  void runsInItsQueue(TestWarehouse warehouse) {
    warehouse.set("mapreduce.job.queuename", "etl");

    skipsOrdersWithoutAPrice(warehouse);
  }
}
