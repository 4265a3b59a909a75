<?xml version="1.0"?>
<allocations>
  <queue name="default"/>
  <queue name="reports">
    <weight>2</weight>
    <queue name="page"/>
    <queue name="visitor"/>
    <queue name="country"/>
  </queue>
  <queue name="serial">
    <maxRunningApps>1</maxRunningApps>
  </queue>
  <queueMaxAMShareDefault>0.8</queueMaxAMShareDefault>
  <queuePlacementPolicy>
    <rule name="specified" create="false"/>
    <rule name="default"/>
  </queuePlacementPolicy>
</allocations>
