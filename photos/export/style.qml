<!DOCTYPE qgis>
<qgis version="3.22" styleCategories="Symbology|Labeling" labelsEnabled="{{if .Name}}1{{else}}0{{end}}">
{{- if .Classes}}
<renderer-v2 type="categorizedSymbol" attr="verdict" symbollevels="1">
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
<symbol name="0" type="line"><layer class="SimpleLine"><prop k="line_color" v="0,105,200,45"/><prop k="line_width" v="0.15"/></layer></symbol>
{{- else if eq .Layer "boundary"}}
<symbol name="0" type="fill"><layer class="SimpleFill"><prop k="style" v="no"/><prop k="outline_color" v="#202422"/></layer></symbol>
{{- else}}
<symbol name="0" type="marker">{{template "marker" .Marker}}</symbol>
{{- end}}
</symbols></renderer-v2>
{{- end}}
{{- with .Name}}
<labeling type="simple"><settings>
<text-style fieldName="{{.}}" isExpression="1" fontFamily="Arial" fontWeight="50" fontSize="8" fontSizeUnit="Point" textColor="32,36,34,255" textOpacity="1">
<text-buffer bufferDraw="1" bufferSize="0.7" bufferSizeUnits="MM" bufferColor="255,255,255,255" bufferOpacity="1"/>
</text-style>
<placement placement="6" offsetType="1" dist="0.4" distUnits="MM" priority="5"/>
<rendering drawLabels="1" obstacle="1" obstacleFactor="1"/>
</settings></labeling>
{{- end}}
</qgis>
{{- define "marker"}}
<layer class="SimpleMarker" pass="{{if .Letter}}1{{else}}0{{end}}"><prop k="name" v="{{.Shape}}"/><prop k="size" v="{{.Size}}"/>
{{- if .Hollow}}<prop k="color" v="#ffffff"/><prop k="outline_color" v="{{.Colour}}"/><prop k="outline_width" v="0.4"/>
{{- else}}<prop k="color" v="{{.Colour}}"/>{{end -}}
</layer>
{{- with .Letter}}
<layer class="FontMarker" pass="1"><prop k="font" v="Arial"/><prop k="chr" v="{{.}}"/><prop k="color" v="#000000"/><prop k="size" v="3"/><prop k="offset" v="0,-0.45"/></layer>
{{- end}}
{{end}}
