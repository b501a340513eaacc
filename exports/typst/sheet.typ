#import "theme.typ": data
#import "muster.typ": muster-book
#import "warband.typ": sheet-pages

#muster-book(data.warband, sheet-pages(data))
