<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="{{total}}" failures="{{failures}}" errors="{{errors}}">
  <testsuite name="lockstep {{command}}" tests="{{total}}" failures="{{failures}}" errors="{{errors}}">
    <properties><property name="seed" value="{{seed}}"/></properties>{{#entries}}
    <testcase classname="{{problem}}" name="{{program}}" time="{{seconds}}">{{#doubt}}
      <error type="no-verdict" message="{{text}}"/>{{/doubt}}{{#failed}}
      <failure type="{{verdict}}" message="{{summary}}">{{as_text}}</failure>{{/failed}}{{^failed}}
      <system-out>{{as_text}}</system-out>{{/failed}}
    </testcase>{{/entries}}{{#suite}}{{#solutions}}
    <testcase classname="suite" name="{{program}}">{{#survived}}
      <failure type="survivor" message="it passes every test"/>{{/survived}}
    </testcase>{{/solutions}}{{/suite}}{{#verification}}{{#checks}}
    <testcase classname="{{section}}" name="{{name}}">{{#failed}}
      <failure type="{{section}}" message="{{detail}}"/>{{/failed}}{{#skipped}}
      <skipped message="{{detail}}"/>{{/skipped}}
      <system-out>{{detail}}</system-out>
    </testcase>{{/checks}}{{#survivors}}
    <testcase classname="survivors" name="{{name}}">
      <failure type="survivor" message="it passes every test">{{#facts}}{{label}}: {{text}}
{{/facts}}</failure>
    </testcase>{{/survivors}}{{/verification}}{{#error}}
    <testcase classname="lockstep" name="{{command}}">
      <error type="unfinished" message="{{text}}"/>
    </testcase>{{/error}}
  </testsuite>
</testsuites>
