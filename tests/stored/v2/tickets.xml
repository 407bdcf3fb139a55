<?xml version='1.0' encoding='utf-8'?>
<labels xmlns="http://mulan.sourceforge.net/labels">
  <label name="billing" />
  <label name="crash" />
  <label name="login" />
  <label name="refund" />
</labels>
