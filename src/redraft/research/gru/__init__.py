"""The recurrent post-editors of Junczys-Dowmunt's 2018 slides."""
