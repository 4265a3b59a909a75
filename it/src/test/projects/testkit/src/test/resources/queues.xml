<?xml version="1.0"?>
<allocations>
  <queue name="etl">
    <weight>2</weight>
  </queue>
  <queuePlacementPolicy>
    <rule name="specified" create="false"/>
    <rule name="reject"/>
  </queuePlacementPolicy>
</allocations>
