// A host may stand in another time zone than its clubs, and learns theirs from this cookie.
"use strict";

{
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const { pathname } = new URL("..", document.currentScript.src);
  document.cookie = `zone=${timeZone}; path=${pathname}; max-age=31536000; samesite=lax${location.protocol === "https:" ? "; secure" : ""}`;
}
