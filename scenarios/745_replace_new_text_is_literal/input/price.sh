cost=a.*b
name=axxb
