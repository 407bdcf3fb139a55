<?xml version='1.0' encoding='utf-8'?>
<labels xmlns="http://mulan.sourceforge.net/labels">
  <label name="common" />
  <label name="frequent" />
  <label name="middling" />
  <label name="scarce" />
  <label name="rare" />
  <label name="rarest" />
</labels>
