<p:notesMasterIdLst xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main"
                    xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
  <p:notesMasterId r:id="{{ relation }}"/>
</p:notesMasterIdLst>
