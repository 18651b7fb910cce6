cost=$1 \1 $&
name=axxb
