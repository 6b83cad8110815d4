<?xml version="1.0" encoding="utf-8"?>
<problem short-name="sum">
  <names><name language="english" value="Sum"/></names>
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>2000</time-limit>
      <memory-limit>134217728</memory-limit>
      <test-count>4</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test sample="true" group="0" points="0"/>
        <test group="1" points="15"/>
        <test group="1" points="25"/>
        <test group="2" points="60"/>
      </tests>
      <groups>
        <group name="0" points-policy="each-test"/>
        <group name="1" points-policy="each-test"><dependencies><dependency group="0"/></dependencies></group>
        <group name="2" points-policy="complete-group"><dependencies><dependency group="1"/></dependencies></group>
      </groups>
    </testset>
  </judging>
  <assets>
    <checker type="testlib"><source path="files/check.cpp"/></checker>
    <validators><validator><source path="files/valid.cpp"/></validator></validators>
    <solutions>
      <solution tag="main"><source path="solutions/add.py"/></solution>
      <solution tag="wrong-answer"><source path="solutions/subtract.py"/></solution>
    </solutions>
  </assets>
</problem>
