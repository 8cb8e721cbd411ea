<!DOCTYPE qgis>
<qgis version="3.22" styleCategories="Symbology">
{{- if .Classes}}
<renderer-v2 type="categorizedSymbol" attr="verdict">
<categories>{{range $i, $_ := .Classes}}<category symbol="{{$i}}" value="{{.Value}}" label="{{.Label}}" render="true"/>{{end}}</categories>
<symbols>{{range $i, $_ := .Classes}}<symbol name="{{$i}}" type="marker">{{template "marker" .}}</symbol>{{end}}</symbols>
</renderer-v2>
{{- else}}
<renderer-v2 type="singleSymbol"><symbols>
{{- if eq .Layer "displacements"}}
<symbol name="0" type="line"><layer class="ArrowLine">
<prop k="arrow_width" v="0.5"/><prop k="arrow_start_width" v="0.5"/><prop k="head_length" v="2"/><prop k="head_thickness" v="1"/><prop k="is_curved" v="0"/>
<symbol name="@0@0" type="fill"><layer class="SimpleFill"><prop k="color" v="#202422"/><prop k="outline_style" v="no"/></layer></symbol>
</layer></symbol>
{{- else if eq .Layer "rays"}}
<symbol name="0" type="line"><layer class="SimpleLine"><prop k="line_color" v="0,105,200,70"/><prop k="line_width" v="0.15"/></layer></symbol>
{{- else if eq .Layer "boundary"}}
<symbol name="0" type="fill"><layer class="SimpleFill"><prop k="style" v="no"/><prop k="outline_color" v="#202422"/></layer></symbol>
{{- else}}
<symbol name="0" type="marker">{{template "marker" .Marker}}</symbol>
{{- end}}
</symbols></renderer-v2>
{{- end}}
</qgis>
{{- define "marker"}}<layer class="SimpleMarker"><prop k="name" v="{{.Shape}}"/><prop k="color" v="{{.Colour}}"/><prop k="size" v="{{.Size}}"/></layer>{{end}}
