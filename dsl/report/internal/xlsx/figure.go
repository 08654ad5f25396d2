package xlsx

import (
	"fmt"
	"strings"

	"hitung/dsl/report/internal/office"
	"hitung/dsl/report/paper"
)

// figure anchors a picture at the current row.
func (g *grid) figure(f paper.Figure) {
	png, err := f.Picture.PNG(f.Style)
	if err != nil {
		g.err = err
		return
	}
	width, height := figureSize(f)
	g.figures = append(g.figures, png)
	size := fmt.Sprintf(`cx="%d" cy="%d"`, int(width*office.UnitsPerPoint), int(height*office.UnitsPerPoint))
	fmt.Fprintf(&g.anchors, `<xdr:oneCellAnchor><xdr:from><xdr:col>0</xdr:col><xdr:colOff>0</xdr:colOff><xdr:row>%d</xdr:row><xdr:rowOff>0</xdr:rowOff></xdr:from><xdr:ext %s/>`+
		`<xdr:pic><xdr:nvPicPr><xdr:cNvPr id="%d" name="Picture %[3]d" descr="%s"/><xdr:cNvPicPr><a:picLocks noChangeAspect="1"/></xdr:cNvPicPr></xdr:nvPicPr>`+
		`<xdr:blipFill><a:blip r:embed="picture%[3]d"/><a:stretch><a:fillRect/></a:stretch></xdr:blipFill>`+
		`<xdr:spPr><a:xfrm><a:off x="0" y="0"/><a:ext %[2]s/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></xdr:spPr></xdr:pic><xdr:clientData/></xdr:oneCellAnchor>`,
		g.row, size, len(g.figures), office.Escape(f.Caption.String()))
}

// figureSize fits a figure, in points, to the width of a page of working.
func figureSize(f paper.Figure) (width, height float64) {
	const characters = 5.25 // points
	width, height = f.Picture.Size(f.Style)
	scale := min(1, pageWidth*characters/width)
	return width * scale, height * scale
}

// attach stores the figures of a finished worksheet.
func (g *grid) attach(part, drawing string) {
	g.archive.Relate(part, office.Link("drawing", "drawing", "../"+drawing))
	g.archive.XML("xl/"+drawing, "drawing", "xdr:wsDr", ` xmlns:xdr="`+office.Schemas+`drawingml/2006/spreadsheetDrawing" xmlns:a="`+
		office.Schemas+`drawingml/2006/main" xmlns:r="`+office.Relations+`"`, g.anchors.String())
	var links strings.Builder
	for i, png := range g.figures {
		g.pictures++
		name := fmt.Sprintf("media/image%d.png", g.pictures)
		g.archive.Part("xl/"+name, "", png)
		links.WriteString(office.Link(fmt.Sprint("picture", i+1), "image", "../"+name))
	}
	g.archive.Relate("xl/"+drawing, links.String())
}
