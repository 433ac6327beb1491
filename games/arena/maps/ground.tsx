<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="16" tileheight="16" tilecount="6" columns="6">
 <image source="ground.png" width="96" height="16"/>
 <tile id="1" type="wall"/>
 <tile id="2">
  <properties>
   <property name="height" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="height" type="float" value="1"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="height" type="float" value="1.5"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="height" type="float" value="2"/>
  </properties>
 </tile>
</tileset>
